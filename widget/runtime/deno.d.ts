// The part of Deno that run.js uses
declare const Deno: { args: string[]; cwd(): string; stdin: { readable: ReadableStream }; readFileSync(path: string): Uint8Array; exit(status: number): never };
