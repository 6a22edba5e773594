// Hands the page to the service worker, which gives every later file from one whole version.
// Written for old browsers too, so that they can be told that they are too old.

(function () {
  var step = document.getElementById("step");
  var workers = navigator.serviceWorker;

  function fail(words) {
    document.getElementById("loaded").hidden = true;
    step.textContent = words;
  }

  function when(target, kind) {
    return new Promise(function (resolve) {
      target.addEventListener(kind, resolve);
    });
  }

  /** Resolves once this page is in a service worker's care. */
  function controlled(registration) {
    var arriving = registration.installing || registration.waiting;
    if (workers.controller) return;
    if (registration.active) registration.active.postMessage("claim"); // after a forced reload
    return new Promise(function (resolve, reject) {
      when(workers, "controllerchange").then(resolve);
      if (arriving && !registration.active)
        arriving.onstatechange = function () {
          if (arriving.state === "redundant") reject(new Error("its files did not all arrive"));
        };
    });
  }

  // A screen from before a reload, which the Back button has led to.
  if (top !== self) return void parent.postMessage({ show: location.hash.slice(1) }, location.origin);
  if (!self.isSecureContext || location.protocol === "file:")
    return fail("m6spell runs only from a web address that starts with https, or from localhost.");
  if (!(workers && self.WebAssembly && self.indexedDB && self.DecompressionStream && self.OffscreenCanvas))
    return fail(
      "This browser cannot run m6spell. Use a current Chrome, Edge, Firefox or Safari, " +
        "and not a private window; or install m6spell on a computer."
    );
  step.textContent = "Loading…";
  (workers.controller ? workers.ready : workers.register("service-worker.js"))
    .then(controlled)
    .then(function () {
      var shell = document.createElement("script");
      shell.type = "module";
      shell.src = "shell.js";
      document.head.appendChild(shell);
      shell.onerror = function () {
        fail("m6spell could not be loaded. Go online, and load the page again.");
      };
    })
    .catch(function (problem) {
      fail(
        "m6spell could not start: " + problem.message + ". It needs to be online for the first " +
          "visit, and the browser must have room and let this site store data."
      );
    });
})();
