// The shapes that pass between the page, the worker and Python.

/** Settings by name, as text. A name that is absent has its default. */
type State = Record<string, string>;

/** `Declared` in widget/rules.py. */
interface Setting {
  default: string;
  role: "fit" | "view" | "page" | "passing";
  clears: string[];
  options?: string[];
  private?: boolean;
}

type Schema = Record<string, Setting>;

/** `Drawing` in widget/figure.py. */
interface Drawing {
  slots: Record<string, string>;
  kind: string;
  outcome: string;
  controls: Record<string, { value: string | number; max?: number; step?: number }>;
  fixes: Record<string, string | null>;
  problems: string[];
  train_ms: number | null;
  quick: boolean;
  keep: boolean;
  download: { name: string; text: string } | null;
}

type Source = "build" | "cache" | "live";

interface Asset {
  url: string;
  size: number;
  name: string;
}

/** What the build tells a page: `manifest` in widget/site/page.py. */
interface Manifest {
  files: Record<string, Asset>;
  schemas: Record<string, Schema>;
  strings: Record<string, string>;
}

/** A reader's file. A picture has a width, and its data is RGBA pixels. */
interface Upload {
  name: string;
  data: Uint8Array;
  width: number;
}

/** Why something could not be done: a key under `status` in the strings, and what fills it. */
interface Failure {
  reason: string;
  file?: string;
  detail?: string;
}

/** One message of `respond` in widget/engine.py, or word that a download it needs failed. */
interface Reply {
  need?: string;
  preview?: Record<string, string>;
  kind?: string;
  progress?: number;
  result?: Drawing;
  reading?: boolean;
  error?: string;
  slots?: Record<string, string>;
  failure?: Failure;
}

interface Question {
  channel: string;
  id: number;
  figure: string;
  state: State;
}

type ToWorker =
  | { start: Record<string, Asset>; reload: boolean }
  | { ask: Question }
  | { attach: Upload | null; channel: string }
  | { order: "cancel" | "stop" | "close"; channel: string };

type FromWorker =
  | { loaded: number; total: number }
  | { ready: true }
  | { failed: Failure }
  | { question: Question; reply: Reply };

/** `Door` in widget/browser.py. */
interface Door {
  ask(channel: string, figure: string, state: string): Iterator<string> & { destroy(): void };
  attach(channel: string, name: string, data: Uint8Array, width: number): void;
  detach(channel: string): void;
  stop(channel: string): void;
  close(channel: string): void;
}

interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
}
