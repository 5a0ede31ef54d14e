// Added to the end of simcord's script.
document.title = "Cutcard demo";
document.querySelector(".preview-brand strong").textContent = "Cutcard";
document.querySelector(".preview-brand small").textContent = "demo, on SimCord";

// Discord keeps a countdown running. simcord writes it once.
setInterval(() => {
  const words = new Intl.RelativeTimeFormat("en-US");
  for (const stamp of document.querySelectorAll("time.discord-timestamp")) {
    if (!/^in |^now$| ago$/.test(stamp.textContent)) continue;
    const seconds = (Date.parse(stamp.dateTime) - Date.now()) / 1000 - AHEAD_SECONDS;
    const [unit, length] = [["day", 86400], ["hour", 3600], ["minute", 60]]
      .find(([, length]) => Math.abs(seconds) >= length) ?? ["second", 1];
    const said = words.format(Math.round(seconds / length) || 0, unit);
    if (stamp.textContent !== said) stamp.textContent = said;
  }
}, 200);

// On Discord, Enter sends a command whose options are all optional. simcord would add the first of them.
let previousKey = "";
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".command-chip") && !previousKey.startsWith("Arrow")) {
    event.preventDefault();
    event.stopPropagation();
    document.getElementById("channel-composer").requestSubmit();
  }
  previousKey = event.key;
}, true);

// Keep to the foot of the channel, where the buttons are, from each new message until the reader scrolls.
{
  const list = document.getElementById("channel-message-list");
  const scroller = list.parentElement;
  let newest = null;
  let following = true;
  const follow = () => {
    following ||= list.lastElementChild !== newest;
    newest = list.lastElementChild;
    if (!following) return;
    scroller.scrollTop = scroller.scrollHeight;
    scroller.dispatchEvent(new Event("scroll")); // or simcord puts it back
  };
  new MutationObserver(follow).observe(list, { childList: true });
  new ResizeObserver(follow).observe(list);
  for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    scroller.addEventListener(gesture, (event) => {
      if (gesture === "wheel" || !event.target.closest("button")) following = false;
    }, { passive: true });
  }
}
