// Shows the messages above the maze. Each call gives all that holds now, so nothing else has to clear one.

const asSentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;

// Change an element's text only if it differs, or a screen reader would say it again and a selection would be lost.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// `problem` is what is wrong with the server or the maze, and stands until that is mended. `fault` is why the user's
// last action failed. `notice` is news, which the user may close.
export function showMessages({ problem, fault, notice }) {
  for (const [id, text] of Object.entries({ problem, fault: fault === problem ? null : fault, notice })) {
    const element = document.getElementById(id);
    element.hidden = !text;
    setText(element.firstElementChild, asSentence(text) ?? "");
  }
}
