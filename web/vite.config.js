import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "static/dist",
    // The content security policy allows neither data: URLs nor inline scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: ["game.html", "office.html", "sandbox.html", "sports.html", "verify.html"] },
  },
});
