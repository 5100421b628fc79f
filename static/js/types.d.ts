// The shapes that pass between the page and Python. A test holds them to widget/engine/.

/** Settings by name, as text. A name that is absent has its default. */
type State = Record<string, string>;
/** Markup from Python, by the `data-slot` name of the element that it goes in. */
type Slots = Record<string, string>;

/** The rules of one setting. widget/engine/schema.py explains each field. */
interface Setting {
  default: string;
  clears: string[];
  role: string;
  private?: boolean;
  looks?: string[];
  within?: Record<string, string[]>;
}

type Schema = Record<string, Setting>;

/** What a drawing decides about a control, such as a slider's range. */
interface Control {
  value?: string | number;
  max?: number;
  stride?: number;
}

/** A finished drawing. The messages from here on are explained in widget/engine/messages.py. */
interface Drawn {
  slots: Slots;
  kind: string;
  outcome: string;
  controls: Record<string, Control>;
  fixes: Record<string, string | null>;
  problems: string[];
  train_ms: number | null;
  quick: boolean;
  keep: boolean;
}

interface Download {
  name: string;
  text: string;
}

interface Need {
  type: "need";
  file: string;
}

interface Preview {
  type: "preview";
  slots: Slots;
  kind: string;
  whole: boolean;
  live: boolean;
}

interface Progress {
  type: "progress";
  done: number;
  text: string;
}

interface Finished {
  type: "result";
  drawing: Drawn;
}

interface Answer {
  type: "answer";
  slots?: Slots;
  download?: Download;
}

interface Refusal {
  type: "refusal";
  text: string;
  slots: Slots;
}

interface Failure {
  type: "failure";
  reason: string;
  detail?: string;
  file?: string;
}

type Reply = Need | Preview | Progress | Finished | Answer | Refusal | Failure;

interface Attached {
  name: string;
  width: number;
}

interface Ask {
  type: "ask";
  id: number;
  channel: string;
  figure: string;
  state: State;
  earlier?: State[];
  upload?: Attached;
  action?: string;
  values?: State;
}

interface Order {
  type: "cancel" | "stop" | "resume";
  id: number;
}

interface Close {
  type: "close";
  channel: string;
}

type ToPython = Ask | Order | Close;

// The rest are the page's own.

/** A reader's file. A picture has a width, and its data is RGBA pixels. */
interface Upload extends Attached {
  data: Uint8Array<ArrayBuffer>;
}

/** All that decides a drawing. */
interface Asked {
  state: State;
  upload: Upload | null;
}

/** Where a drawing came from. */
type Source = "build" | "cache" | "live";

/** The drawing on show, with what it was drawn from. */
interface Shown extends Asked {
  drawing: Drawn;
  source: Source;
}

/** One of the site's files. */
interface Asset {
  url: string;
  size: number;
  name: string;
}

/** What the build tells a page: `manifest` in widget/site/page.py. */
interface Manifest {
  files: Record<string, Asset>;
  pages: Record<string, string>;
  schemas: Record<string, Schema>;
  strings: Record<string, string>;
  lab: LabFacts;
}

/** `lab_facts` in widget/site/lab_facts.py. */
interface LabFacts {
  /** What keeps the course's saved work apart, if not the site's folder */
  id: string;
  title: string;
  /** The limit on each try of an exercise */
  seconds: number;
  /** For plots: light, and dark */
  css: string[];
  /** Of every exercise and question in the whole course, by name */
  versions: Record<string, Record<string, string>>;
  /** Those of this page, in order */
  exercises: ExerciseFacts[];
}

interface ExerciseFacts {
  name: string;
  title: string;
  starter: string;
  check: string;
  solution?: string;
  version: Record<string, string>;
  points: number;
  /** Whether the grader runs a further check */
  hasHidden: boolean;
}

// The next four are in widget/lab/runner/jobs.py.

interface Earlier {
  code: string;
  starter: string;
  solution?: string;
}

interface LabJob {
  code: string;
  check: string;
  starter: string;
  earlier: Record<string, Earlier>;
  css?: string;
  previous?: RunResult;
}

interface CoreJob {
  core: Record<string, string>;
  activation: string;
  css?: string;
}

interface RunResult {
  state: "passed" | "failed" | "stopped";
  reason: string;
  message: string;
  plots: [string, string][];
  uses: string[];
  repair: string;
  untried: string[];
  tries: number;
  final: boolean;
}

/** `spent` says that this Python can run no more jobs. */
interface LabReply {
  result: RunResult;
  spent: boolean;
}

type LabProgress =
  | { type: "loading"; loaded: number; total: number }
  | { type: "ready" }
  | { type: "output"; text: string };

type FromLab = LabProgress | ({ type: "done" } & LabReply) | Failure;

/** What the runner tells whoever gave it a job. */
type RunNews =
  | LabProgress
  | { type: "waiting" }
  | { type: "long" }
  | { type: "behind"; title: string; stop: () => void }
  | { type: "cancelled" }
  | { type: "done"; result: RunResult; seconds: number }
  | Failure;

type ToWorker =
  | { type: "start"; files: Record<string, Asset>; reload: boolean }
  | { type: "request"; request: ToPython; data?: Uint8Array };

type FromWorker =
  | { type: "loading"; loaded: number; total: number }
  | { type: "ready" }
  | { type: "reply"; id: number; reply: Reply }
  | Failure;

/** `Scheduler` in widget/engine/scheduler.py. */
interface Scheduler {
  receive(request: string, data?: Uint8Array): void;
  work(seconds: number): string;
}

/** The part of Pyodide's `FS` that we use. */
interface FileSystem {
  writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
}

/** The part of anywidget's model that we use, with the traits of widget/notebook.py. */
interface NotebookModel {
  get(name: "settings"): State;
  get(name: "_page"): { html: string; css: string } & Pick<Manifest, "schemas" | "strings">;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on<T>(event: string, listener: (message: T) => void): void;
  off<T>(event: string, listener: (message: T) => void): void;
}
