/** The same job in three JavaScript trainers. baseline.js knows only the 2-6-1-6-2 network. */

/**
 * Rows, the sizes of the five layers, the rows in each step, and the number of steps.
 * @typedef {{points: number[][], sizes: number[], batch: number, steps: number}} Job
 */

/**
 * The index of the first row of a step's batch.
 * @param {Job} job
 * @param {number} step
 */
function batchStart({ points, batch }, step) {
  return (step % Math.floor(points.length / batch)) * batch;
}

/** @type {Record<string, (job: Job) => unknown>} */
const PEERS = {
  baseline({ points }) {
    baselineTrain(
      points,
      Array.from({ length: 51 }, (_, i) => Math.sin(i * i + 1)),
    );
  },

  /** Its last release has no Adam, so this uses Adadelta. */
  convnet(job) {
    const { points, sizes, batch, steps } = job;
    const net = new convnetjs.Net();
    net.makeLayers([
      { type: "input", out_sx: 1, out_sy: 1, out_depth: sizes[0] },
      { type: "fc", num_neurons: sizes[1], activation: "tanh" },
      { type: "fc", num_neurons: sizes[2] },
      { type: "fc", num_neurons: sizes[3], activation: "tanh" },
      { type: "regression", num_neurons: sizes[4] },
    ]);
    const trainer = new convnetjs.Trainer(net, { method: "adadelta", batch_size: batch });
    const volumes = points.map((point) => new convnetjs.Vol(point));
    for (let step = 0; step < steps; step++) {
      const start = batchStart(job, step);
      for (let i = start; i < start + batch; i++) trainer.train(volumes[i], points[i]);
    }
  },

  /** Bare operations on the cpu back end, which beat `model.fit` and WebGL at the smallest size. */
  async tfjs(job) {
    const { points, sizes, batch, steps } = job;
    await tf.setBackend("cpu");
    const layers = sizes.slice(1).map((units, i) => ({
      W: tf.variable(tf.randomUniform([sizes[i], units], -1, 1)),
      b: tf.variable(tf.zeros([units])),
    }));
    const all = tf.tensor(points);
    /** @param {number} step */
    const loss = (step) => {
      const X = batch < points.length ? all.slice(batchStart(job, step), batch) : all;
      let A = X;
      for (const [i, { W, b }] of layers.entries()) {
        A = A.matMul(W).add(b);
        if (i % 2 === 0) A = A.tanh(); // The code and the output are linear.
      }
      return A.sub(X).square().mean();
    };
    const adam = tf.train.adam(0.02);
    for (let step = 0; step < steps; step++) adam.minimize(() => loss(step));
  },
};

Object.assign(globalThis, {
  /**
   * The milliseconds of one training by the named peer.
   * @param {string} name
   * @param {Job} job
   */
  async timePeer(name, job) {
    const began = performance.now();
    await PEERS[name](job);
    return performance.now() - began;
  },
});
