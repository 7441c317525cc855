// The theme's script stops at its first use of blocked storage, and leaves the menus dead.
try {
  localStorage.getItem("mode");
} catch {
  const forgetful = { length: 0, getItem: () => null, setItem() {}, removeItem() {} };
  Object.defineProperty(window, "localStorage", { value: forgetful });
}
// Set here, since the theme's default_mode leaves a page without colors when scripts are off.
if (!document.documentElement.dataset.mode) {
  const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  Object.assign(document.documentElement.dataset, { mode: "auto", theme });
}
