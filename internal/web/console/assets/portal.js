// The worker's page works without this script, which sends a photo as soon as
// it is chosen and shows how far it has got. Old phones must be able to parse it.
"use strict";

document.documentElement.className = "scripted";

document.addEventListener("change", function (event) {
  var input = event.target, form = input.form;
  if (input.type !== "file" || !input.files.length) return;
  var bar = form.querySelector("progress"), note = form.querySelector("output");
  function stop(why) {
    bar.hidden = true;
    note.className = "note bad";
    note.textContent = why;
    input.disabled = false;
    input.value = ""; // or choosing the same photo again would be no change
  }
  if (input.files[0].size > form.dataset.maxBytes) return stop(form.dataset.tooLarge);

  var request = new XMLHttpRequest();
  request.upload.onprogress = function (progress) {
    bar.value = progress.loaded / progress.total;
  };
  request.onerror = function () {
    stop(form.dataset.failed);
  };
  request.onload = function () {
    var problem = request.response && request.response.querySelector("[role=alert] span");
    if (request.status !== 200 && request.status !== 410) return stop(problem ? problem.firstChild.data : form.dataset.failed);
    // With the same query, the browser would only scroll.
    location.replace(form.action.replace(/\/photo(\?|$)/, "?at=" + Date.now() + "&") + "#" + form.parentNode.id);
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
  input.disabled = true;
  bar.hidden = false;
  note.className = "";
  note.textContent = form.dataset.sending;
});
