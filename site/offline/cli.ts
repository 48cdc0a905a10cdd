// Usage: tsx site/offline/cli.ts FOLDER
import { addOffline } from "./add.ts";

await addOffline(process.argv[2] ?? "dist");
