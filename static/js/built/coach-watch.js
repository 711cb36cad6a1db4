import{V as e}from"./pages-viewer.js";import"./pages-packing.js";new e;
