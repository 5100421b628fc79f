/** The names that are completed without being in the student's code. */

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

/** Python's keywords, but for the constants, which are among the builtins */
export const KEYWORDS = words(`
  and as assert break class continue def del elif else except finally for from global if import in
  is lambda nonlocal not or pass raise return try while with yield
`);

/** What the lab defines for the student */
export const PROVIDED = words(`
  np plot load
`);

/** Common members of `np` */
export const NUMPY = words(`
  abs all allclose any arange argmax argmin argsort array asarray clip column_stack concatenate
  copy cos cov cumsum diag dot einsum exp eye flip float64 full hstack inf isclose isfinite linalg
  linspace log matmul max maximum mean median min minimum ndarray newaxis ones ones_like outer pi
  random reshape round searchsorted sign sin sort sqrt square stack std sum tanh trace transpose
  var vstack where zeros zeros_like
`);

/** Common members of `np.linalg` */
export const LINALG = words(`
  det eig eigh eigvals eigvalsh inv lstsq matrix_rank norm pinv qr solve svd
`);

/** Common members of an array */
export const ARRAY = words(`
  T all any argmax argmin argsort astype clip copy cumsum dot dtype flatten item max mean min ndim
  ravel reshape round shape size std sum tolist transpose var
`);
