/** The parts of the libraries in static/vendor that the pages' modules use. */

declare const htmx: {
  ajax(
    method: string,
    url: string,
    context: {
      source?: Element | string | null;
      target?: Element | string;
      swap?: string;
      values?: object;
      headers?: Record<string, string>;
      handler?: (source: Element, reply: { xhr: XMLHttpRequest }) => void;
    },
  ): Promise<void>;
  swap(
    target: Element | string,
    html: string,
    how: { swapStyle: string; swapDelay?: number; settleDelay?: number },
    options?: { contextElement?: Element },
  ): void;
};

declare const Idiomorph: {
  defaults: {
    callbacks: {
      beforeAttributeUpdated: (name: string, element: Element, change: "update" | "remove") => boolean;
    };
  };
};
