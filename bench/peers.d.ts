declare function baselineTrain(points: number[][], start: number[]): number;
declare const convnetjs: any;
declare const tf: any;
