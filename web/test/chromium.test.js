// The files are run together, so that they share one browser.
import "./characters.browser.js";
import "./demo.browser.js";
import "./drawing.browser.js";
import "./element.browser.js";
import "./readme.browser.js";
import "./sources.browser.js";
