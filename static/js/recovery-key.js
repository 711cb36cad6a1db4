/** The page that shows a new recovery key, and the one that asks for a key. */

document.getElementById("print")?.addEventListener("click", () => print());

// Only a password field is filled in by every password manager, but someone who types must see the key.
document.addEventListener("beforeinput", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "key") target.type = "text";
});

// Chromium saves only what was typed, unless it is asked.
document.getElementById("new-key")?.addEventListener("submit", ({ target }) => {
  const Credential = Reflect.get(window, "PasswordCredential");
  if (Credential) navigator.credentials.store(new Credential(target)).catch(() => {});
});
