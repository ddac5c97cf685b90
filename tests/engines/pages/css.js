// Copies the manual's element for each shot, and stops its animations at the shot's time.
export async function play({ code, shots, width, height }) {
  document.body.style = `margin: 0; width: ${width}px; height: ${height}px; background: #607080`;
  document.body.innerHTML = code;
  await new Promise((onload, onerror) => Object.assign(document.querySelector("body link"), { onload, onerror }));
  const model = document.querySelector("div");
  const elements = shots.map(({ clip, x, y }) => {
    const element = document.body.appendChild(model.cloneNode());
    element.dataset.clip = clip;
    element.style = `position: absolute; left: calc(${x}px - var(--pivot-x)); top: calc(${y}px - var(--pivot-y))`;
    return element;
  });
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = shots[elements.indexOf(animation.effect.target)].ms;
  }

  // The screenshot must wait for the pages, and a style sheet has no event for that.
  const layers = elements.flatMap((element) => getComputedStyle(element).backgroundImage.split('"'));
  const urls = new Set(layers.filter((text) => text.startsWith("http")));
  await Promise.all([...urls].map((src) => Object.assign(new Image(), { src }).decode()));
  return {};
}
