import{a0 as t}from"./table-main.js";import{t as a}from"./verdicts.js";t?.state.game.start.startsWith("board:")&&a(t);
