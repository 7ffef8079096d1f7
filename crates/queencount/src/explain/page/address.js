// The address holds the view and the step, as in #arrays-25.
const address = {
  // Chromium ignores the history's calls past 200 in ten seconds.
  INTERVAL: 200,
  timer: null,
  wanted: "",

  // The address lags behind a moving replay, so a reload goes by what the page stored as it closed.
  first() {
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    return (isReload && this.unlessFramed(() => sessionStorage.getItem(location.pathname))) || location.hash;
  },

  save(hash) {
    this.wanted = hash;
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.unlessFramed(() => history.replaceState(null, "", this.wanted));
    }, this.INTERVAL);
  },

  unlessFramed: (action) => window.top === window && action(),
};
window.addEventListener("pagehide", () => address.unlessFramed(() => sessionStorage.setItem(location.pathname, address.wanted)));
