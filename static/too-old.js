// Written for old browsers too, which would otherwise fail without a word.
if (!(window.WebAssembly && window.DecompressionStream && window.Worker && "fromBase64" in Uint8Array)) {
  const message = document.createElement("p");
  message.className = "banner danger";
  message.textContent =
    "This browser is too old for urlcrack, or has WebAssembly switched off. Use a current Chrome, Edge, Firefox or Safari.";
  for (const banners of document.querySelectorAll("#banners")) banners.appendChild(message);
  document.documentElement.className = "too-old";
}
