/** Which names the editor offers at the cursor. */

import { ifNotIn } from "@codemirror/autocomplete";
import { globalCompletion, localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { ARRAY, KEYWORDS, LINALG, NUMPY, PROVIDED } from "./names.js";

/** @import { CompletionContext, CompletionSource } from "@codemirror/autocomplete" */

const NOT_CODE = ["String", "FormatString", "Comment", "Number"];
const NAME = /[\p{L}_][\p{L}\p{N}_]*$/u;
const WHOLE_NAME = /^[\p{L}\p{N}_]*$/u;
const MEMBER = /[\p{L}\p{N}_.]*\.[\p{L}\p{N}_]*$/u; // As `np.linalg.sv`, or `.me` after a bracket

/**
 * @param {() => string} otherCode Gives the earlier exercises
 * @returns {CompletionSource[]}
 */
export function nameSources(otherCode) {
  /** @type {CompletionSource} */
  const source = (context) => {
    const member = context.matchBefore(MEMBER);
    if (member) return completeMember(context, member.text);
    return completeName(context, otherCode());
  };
  return [ifNotIn(NOT_CODE, source)];
}

/**
 * @param {CompletionContext} context
 * @param {string} earlierCode
 */
async function completeName(context, earlierCode) {
  const typed = context.matchBefore(NAME);
  if (!typed && !context.explicit) return null;
  const own = localCompletionSource(context)?.options ?? [];
  const builtins = (await globalCompletion(context))?.options ?? [];
  const labels = [...own, ...builtins].map((option) => option.label);
  const names = [...labels, ...topLevelNames(earlierCode), ...PROVIDED, ...KEYWORDS];
  return offer(names, typed?.from ?? context.pos);
}

/**
 * @param {CompletionContext} context
 * @param {string} dotted The text before the cursor, which has a dot in it
 */
function completeMember(context, dotted) {
  const dot = dotted.lastIndexOf(".");
  const owner = dotted.slice(0, dot);
  const from = context.pos - dotted.slice(dot + 1).length;
  if (owner === "np") return offer(NUMPY, from);
  if (owner === "np.linalg") return offer(LINALG, from);
  if (owner.startsWith("np.") || owner.endsWith(".")) return null;
  if (owner === "self") return offer(attributesOfSelf(context), from);
  return offer(ARRAY, from); // Types are unknown, and most values in the lab are arrays.
}

/**
 * @param {string[]} names
 * @param {number} from Where the text that a name would replace begins
 */
function offer(names, from) {
  return { from, options: [...new Set(names)].map((label) => ({ label })), validFor: WHOLE_NAME };
}

/**
 * List what follows `self.` anywhere in the editor but at the cursor.
 * @param {CompletionContext} context
 */
function attributesOfSelf({ state, pos }) {
  /** @type {string[]} */
  const names = [];
  syntaxTree(state).iterate({
    enter({ name, from, to, node }) {
      if (name !== "PropertyName" || to === pos || !node.parent) return;
      if (state.sliceDoc(node.parent.from, from) === "self.") names.push(state.sliceDoc(from, to));
    },
  });
  return names;
}

/**
 * List the names that code defines, assigns or imports outside any block.
 * @param {string} code
 */
function topLevelNames(code) {
  const script = pythonLanguage.parser.parse(code).topNode;
  const nodes = [];
  for (let statement = script.firstChild; statement; statement = statement.nextSibling) {
    const variables = statement.getChildren("VariableName");
    if (["FunctionDefinition", "ClassDefinition"].includes(statement.name)) {
      nodes.push(...variables);
    } else if (statement.name === "AssignStatement") {
      nodes.push(...statement.getChildren("VariableName", null, "AssignOp"));
    } else if (statement.name === "ImportStatement") {
      const imported = statement.getChildren("VariableName", "import");
      nodes.push(...imported.filter((node) => node.nextSibling?.name !== "as"));
    }
  }
  return nodes.map(({ from, to }) => code.slice(from, to));
}
