// Shows another page's answer without leaving this one, and copies citations.
"use strict";

/** Fetch a page, and show its #_answer in the dialog. Other scripts call this. */
async function showAnswer(address, options) {
  const dialog = document.querySelector("dialog");
  const place = dialog.firstElementChild;
  const saying = (textContent) => Object.assign(document.createElement("p"), { textContent });
  const waiting = saying("Looking…");
  place.replaceChildren(waiting);
  if (!dialog.open) dialog.showModal();

  let answer;
  try {
    const response = await fetch(address, options);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    answer = page.getElementById("_answer")?.children ?? [saying(`The server answered ${response.status}.`)];
  } catch {
    answer = [saying("The server cannot be reached.")];
  }
  // A later question has taken the placeholder out, and then this does nothing.
  waiting.replaceWith(...answer);
  showCopyButtons();
}

function showCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

async function copyFor(button) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages that are served over plain HTTP.
    getSelection().selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }
}

showCopyButtons();

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showAnswer(link.href);
  } else if (event.target.matches("[data-copy]")) {
    copyFor(event.target);
  } else if (event.target.closest("dialog a")) {
    event.target.closest("dialog").close();
  }
});
