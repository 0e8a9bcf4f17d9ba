import { defineConfig } from "vite";

export default defineConfig({
  // The build can then be served from any folder.
  base: "./",
  // Phaser alone is 1.5 MB.
  build: { chunkSizeWarningLimit: 2000 },
});
