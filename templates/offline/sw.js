const APP = {{ app|safe }};
importScripts(...["copies", "leaving", "routes"].map((name) => `${APP.static}js/offline/worker/${name}.js`));
