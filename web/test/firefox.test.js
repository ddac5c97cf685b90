// The files are run together, so that they share one browser.
process.env.TEST_BROWSER = "firefox";
await Promise.all(["demo", "drawing", "element"].map((name) => import(`./${name}.browser.js`)));
