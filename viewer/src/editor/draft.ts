import { type Link, NEWS_EVENT } from "../live/link";
import type { Cast, Edit } from "./outline";

/** The cast that is in play, and the way to change it. The server holds the unsaved values. */
export class Draft {
  cast: Cast = { version: -1, personalities: [], unsaved: [] };
  /** What became of the last request, if it is worth telling. */
  message = { text: "", isError: false };
  private readonly queue: [path: string, edits: Edit[]][] = [];
  private isBusy = false;

  constructor(private readonly link: Link) {}

  get isSettled(): boolean {
    return !this.isBusy;
  }

  /** Asks for the cast, if its files have changed. */
  refresh(): void {
    if (!this.isBusy && !this.link.isBroken && this.cast.version < this.link.castVersion)
      this.send("outline");
  }

  edit(edits: Edit[]): void {
    // A drag makes edits faster than they are answered, and only its latest matters.
    const places = (all: Edit[]): string => JSON.stringify(all.map((it) => [it.personality, it.keys]));
    if (places(this.queue.at(-1)?.[1] ?? []) === places(edits)) this.queue.pop();
    this.send("edit", edits);
  }

  send(path: "outline" | "edit" | "save" | "discard", edits: Edit[] = []): void {
    this.queue.push([path, edits]);
    if (!this.isBusy) void this.work();
  }

  private async work(): Promise<void> {
    this.isBusy = true;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      const [path, edits] = next;
      const names = new Set(this.cast.unsaved.map(({ personality }) => personality));
      try {
        this.cast = await this.link.ask<Cast>(path, { edits });
        const text = path === "save" ? `Saved ${[...names].join(", ")}.` : "";
        if (path !== "outline") this.message = { text, isError: false };
      } catch (error) {
        this.message = { text: error instanceof Error ? error.message : String(error), isError: true };
        // A new object has the page show the values that still hold.
        this.cast = { ...this.cast, version: Math.max(this.cast.version, this.link.castVersion) };
      }
    }
    this.isBusy = false;
    dispatchEvent(new Event(NEWS_EVENT));
  }
}
