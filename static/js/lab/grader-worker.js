/** Runs students' code under Deno. It prints "ready", and then a line of JSON for each job. */

import { confine } from "./confine.js";
import { startFromSnapshot } from "./snapshot.js";

const { log } = console; // Taken now, before any student's code could replace it
const attempt = confine(await startFromSnapshot(), () => {}, false);
self.onmessage = ({ data }) => log(JSON.stringify(attempt(JSON.parse(data))));
log("ready");
