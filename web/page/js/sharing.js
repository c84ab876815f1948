// The Copy a link buttons.
import { byId } from "./dom.js";
import { link } from "./state.js";

const WARNING = "It holds the problem and its data, but none of your answers. Anyone who has it can see the data.";

export function watchSharing() {
  for (const button of document.querySelectorAll("[data-share]")) button.addEventListener("click", share);
}

async function share() {
  const address = link();
  const box = byId("share-link");
  box.value = address ?? "";
  box.hidden = !address;
  byId("share-says").textContent = address
    ? `${(await copied(address)) ? "The link is copied." : "Copy the link below."} ${WARNING}`
    : "This problem is too large to fit in a link. Send the data as a file, or paste only the columns that it uses.";
  byId("share").showModal();
  box.select();
}

async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
