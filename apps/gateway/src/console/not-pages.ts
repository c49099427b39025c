/** Programs call these, and must get a JSON 404 rather than a page. */
export const NOT_PAGES = /^\/(api|mcp|v1|oauth|\.well-known|assets)([/?]|$)/;
