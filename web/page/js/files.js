// Files, and pastes so large that a text box would freeze on them.
import { byId, megabytes } from "./dom.js";
import { clearErrors, goToError, showError } from "./errors.js";
import { work } from "./state.js";

const LARGEST_FILE = 50e6;
export const LONGEST_TEXT = 30_000;

export function drawFile() {
  const { file } = work.problem;
  byId("file-name").textContent = file?.base64 ? file.name : "Choose a file";
  byId("file-hint").textContent = file?.base64
    ? "Choose or drop another to replace it."
    : "or drop one here: CSV, text, Excel or OpenDocument. It stays on this device.";
}

/** Makes `blob` the problem's data, and then calls `taken`. */
export function takeFile(blob, name, taken) {
  const refuse = (message) => {
    clearErrors(byId("problem"));
    byId("problem-panel").classList.add("unfolded");
    showError({ field: "data", message });
    goToError(byId("problem"));
  };
  if (blob.size > LARGEST_FILE) {
    const sizes = `That is ${megabytes(blob.size)}, and this page takes up to ${megabytes(LARGEST_FILE)}.`;
    return refuse(`${sizes} Save only the columns that you need, or use the longhand command.`);
  }
  if (!blob.size) return refuse(`“${name}” is empty.`);
  const reader = new FileReader();
  reader.onerror = () => refuse(`“${name}” cannot be read. Choose a file, not a folder.`);
  reader.onload = () => {
    work.problem.source = "file";
    work.problem.file = { name, base64: reader.result.slice(reader.result.indexOf(";base64,") + 8) };
    taken();
  };
  reader.readAsDataURL(blob);
}

export function watchFiles(taken) {
  byId("file").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    if (file) takeFile(file, file.name, taken);
    target.value = ""; // so that the same file can be chosen again once it is mended
  });
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const dragging = (on) => document.body.classList.toggle("dragging", on);
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    dragging(true);
  });
  document.addEventListener("dragleave", () => dragging(false));
  document.addEventListener("drop", (event) => {
    dragging(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) takeFile(file, file.name, taken);
  });
}
