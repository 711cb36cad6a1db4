/** The parts of the libraries in static/vendor that the pages' modules use. */

declare const htmx: {
  process(element: Element): void;
  trigger(element: Element, name: string, detail?: object): void;
};

interface HtmxRequest {
  elt: HTMLElement;
  path: string;
  headers: Record<string, string>;
  parameters: Record<string, unknown>;
  formData: FormData;
  timeout: number;
  boosted?: boolean;
  triggeringEvent?: CustomEvent;
}

interface HtmxExchange {
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequest;
  boosted?: boolean;
}

interface GlobalEventHandlersEventMap {
  "htmx:configRequest": CustomEvent<HtmxRequest>;
  "htmx:beforeRequest": CustomEvent<HtmxExchange>;
  "htmx:beforeSend": CustomEvent<HtmxExchange>;
  "htmx:beforeOnLoad": CustomEvent<HtmxExchange>;
  "htmx:beforeSwap": CustomEvent<HtmxExchange & { target: Element; shouldSwap: boolean; isError: boolean }>;
  "htmx:afterSwap": CustomEvent<HtmxExchange>;
  "htmx:afterRequest": CustomEvent<HtmxExchange>;
  "htmx:sendError": CustomEvent<HtmxExchange>;
  "htmx:timeout": CustomEvent<HtmxExchange>;
}

declare const Idiomorph: {
  defaults: {
    callbacks: {
      beforeNodeMorphed: (ours: Node, theirs: Node) => boolean;
      beforeAttributeUpdated: (name: string, element: Element, change: "update" | "remove") => boolean;
    };
  };
};
