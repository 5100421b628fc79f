// The part of Deno that run.js uses
declare const Deno: { args: string[]; cwd(): string; exit(status: number): never };
