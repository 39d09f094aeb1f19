// Written for any browser at all, to tell one that can't run the page's other scripts.

(function () {
  function tell() {
    var status = document.getElementById("status");
    status.hidden = false;
    status.textContent =
      "This browser is too old for the page. It needs Chrome 68, Safari 12 or Firefox 62, or newer.";
  }
  var hasModules = "noModule" in document.createElement("script");
  if (!hasModules || !window.AbortController || !window.EventSource) tell();
  window.addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError) tell();
  });
})();
