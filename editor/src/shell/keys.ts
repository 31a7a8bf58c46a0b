/** Shortcuts as they are pressed and as they are shown. */

export const hasCommandKey = /Mac|iPhone|iPad/.test(navigator.platform);

export function showKeys(keys: string): string {
  if (!hasCommandKey) return keys.replace("Mod", "Ctrl");
  return keys.replace("Mod+", "⌘").replace("Shift+", "⇧").replace("Alt+", "⌥");
}

/** In the form of a command's `keys`. A letter goes by its place where the key gives no Latin one. */
export function keysOf(event: KeyboardEvent): string {
  const letter = /^Key(.)$/.exec(event.code)?.[1];
  const key = letter && !/^[!-~]$/.test(event.key) ? letter : event.key;
  const [mod, foreign] = hasCommandKey ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  const held = [foreign && "Other", mod && "Mod", event.shiftKey && "Shift", event.altKey && "Alt"];
  return [...held.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join("+");
}
