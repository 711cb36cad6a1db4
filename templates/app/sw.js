const APP = {{ app|safe }};
importScripts(...["copies", "leaving", "routes"].map((name) => `${APP.static}js/worker/${name}.js`));
