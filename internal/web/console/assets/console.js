// Every page works without this script. It adds live redrawing and a few conveniences.
"use strict";

// redraw replaces the page's main part with what the server shows now.
async function redraw() {
  const main = document.querySelector("main");
  try {
    const reply = await fetch(location.href, { headers: { Accept: "text/html" } });
    if (reply.redirected) return location.assign(reply.url);
    if (reply.status < 500) {
      const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("main");
      if (fresh.innerHTML !== main.innerHTML) {
        main.replaceChildren(...fresh.childNodes);
        if (!main.querySelector("[data-follow]")) main.focus({ preventScroll: true });
      }
    }
  } catch {
    // The server is out of reach for now; follow tries again.
  }
  follow();
}

// follow waits for the next change of a page that is waiting.
function follow() {
  const waiting = document.querySelector("[data-follow]");
  if (!waiting) return;
  if (!waiting.dataset.events) return void setTimeout(redraw, 1000);
  const events = new EventSource(waiting.dataset.events);
  const redrawIn = (delay) => () => {
    events.close();
    setTimeout(redraw, delay);
  };
  for (const type of ["RUN_QUEUED", "RUN_STARTED", "SLOT_CHECKING", "NEEDS_INFO", "REVIEW_REQUIRED", "COMPLETED", "FAILED"]) {
    events.addEventListener(type, redrawIn(0));
  }
  events.onerror = redrawIn(2000);
}
follow();

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-fill], [data-copy]");
  if (button?.dataset.fill) {
    const box = button.form.querySelector("textarea");
    box.value = button.dataset.fill;
    box.focus();
  } else if (button) {
    const box = document.getElementById(button.dataset.copy);
    box.select();
    // Over plain http there is no clipboard, and the text stays selected.
    await navigator.clipboard?.writeText(box.value).then(() => (button.textContent = "복사했습니다"), () => {});
  }
});

// Enter sends an instruction, except the Enter that ends a Hangul syllable.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229 && event.target.matches("[data-enter-sends]")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.maxBytes) {
    const tooLarge = target.files[0]?.size > target.dataset.maxBytes;
    target.setCustomValidity(tooLarge ? `파일은 ${target.dataset.maxBytes >> 20}MB까지 올릴 수 있습니다.` : "");
    if (tooLarge) target.reportValidity();
  }
});

// A double click posts once. The form comes back to life in case the post is abandoned.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 8000);
  const progress = document.querySelector("[data-progress]");
  if (progress) setTimeout(showProgress, 700, progress);
});
window.addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));

// showProgress reports on a long post until its answer replaces the page.
async function showProgress(place) {
  const reply = await fetch(place.dataset.progress).catch(() => null);
  if (!reply?.ok || reply.redirected) return;
  place.replaceChildren(...new DOMParser().parseFromString(await reply.text(), "text/html").body.childNodes);
  setTimeout(showProgress, 700, place);
}
