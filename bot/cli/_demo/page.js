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

// A new message, or another member's view of the channel, starts at the bottom.
const cutcardMessages = document.getElementById("channel-message-list");
let newestMessage = null;
new MutationObserver(() => {
  if (cutcardMessages.lastElementChild === newestMessage) return;
  newestMessage = cutcardMessages.lastElementChild;
  cutcardMessages.parentElement.scrollTop = cutcardMessages.parentElement.scrollHeight;
  cutcardMessages.parentElement.dispatchEvent(new Event("scroll")); // simcord then keeps it there
}).observe(cutcardMessages, { childList: true });
