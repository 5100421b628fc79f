/**
 * Puts a Pyodide back as it was, by restoring its memory. So nothing that one job does to NumPy, or
 * to any other module, reaches the next.
 */

/**
 * Copies the memory as it is now.
 * @param {any} python
 * @returns {() => boolean} Restores that copy, and returns whether it could.
 */
export function makeRewind(python) {
  const emscripten = python._module;
  const countLibraries = () => Object.keys(emscripten.LDSO.loadedLibsByName).length;
  const memory = emscripten.HEAPU8.slice();
  const libraries = countLibraries();
  return () => {
    // JavaScript would go on pointing at a newly loaded library's place in the memory.
    if (countLibraries() !== libraries) return false;
    emscripten.HEAPU8.set(memory);
    return true;
  };
}
