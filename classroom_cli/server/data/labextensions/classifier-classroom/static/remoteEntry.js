/**
 * The entry that JupyterLab expects a bundler to write. Browsers cache it for long, so it only
 * loads the real code, from classroom_cli/server/static.
 */
(() => {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "");
  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["classifier-classroom"] = {
    init() {},
    async get() {
      const extension = await import(`${baseUrl}classroom/static/extension.js`);
      return () => ({ __esModule: true, default: extension.default });
    },
  };
})();
