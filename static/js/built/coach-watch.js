import{V as p}from"./pages-viewer.js";import"./pages-dom.js";import"./pages-writing.js";import"./pages-packing.js";new p;
