import{i as o,a as r}from"./pages-platform.js";const e=o?"app":r?"ios-browser":"browser";for(const o of document.querySelectorAll(`[data-only-in="${e}"]`))o.removeAttribute("hidden");
