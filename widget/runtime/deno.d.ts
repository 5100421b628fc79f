// The part of Deno that run.js and static/js/lab/grader.js use
declare const Deno: { args: string[]; cwd(): string; stdin: { readable: ReadableStream }; readFileSync(path: string): Uint8Array; readDirSync(path: string): Iterable<{ name: string }>; writeFileSync(path: string, data: Uint8Array): void; exit(status: number): never };
