/** The same job in three JavaScript trainers: 2-6-1-6-2, tanh, 80 points, 1,200 full-batch steps. */

const STEPS = 1200;

/** @type {Record<string, (points: number[][]) => unknown>} */
const PEERS = {
  baseline(points) {
    baselineTrain(
      points,
      Array.from({ length: 51 }, (_, i) => Math.sin(i * i + 1)),
    );
  },

  /** Its last release has no Adam, so this uses Adadelta. */
  convnet(points) {
    const net = new convnetjs.Net();
    net.makeLayers([
      { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
      { type: "fc", num_neurons: 6, activation: "tanh" },
      { type: "fc", num_neurons: 1 },
      { type: "fc", num_neurons: 6, activation: "tanh" },
      { type: "regression", num_neurons: 2 },
    ]);
    const trainer = new convnetjs.Trainer(net, { method: "adadelta", batch_size: points.length });
    const volumes = points.map((point) => new convnetjs.Vol(point));
    for (let step = 0; step < STEPS; step++) {
      for (let i = 0; i < points.length; i++) trainer.train(volumes[i], points[i]);
    }
  },

  /** Bare operations on the cpu back end, which beat `model.fit` and WebGL at this size. */
  async tfjs(points) {
    await tf.setBackend("cpu");
    const sizes = [2, 6, 1, 6, 2];
    const layers = sizes.slice(1).map((units, i) => ({
      W: tf.variable(tf.randomUniform([sizes[i], units], -1, 1)),
      b: tf.variable(tf.zeros([units])),
    }));
    const X = tf.tensor(points);
    const rebuild = () => {
      let A = X;
      for (const [i, { W, b }] of layers.entries()) {
        A = A.matMul(W).add(b);
        if (i % 2 === 0) A = A.tanh(); // The code and the output are linear.
      }
      return A;
    };
    const adam = tf.train.adam(0.02);
    for (let step = 0; step < STEPS; step++) adam.minimize(() => rebuild().sub(X).square().mean());
  },
};

Object.assign(globalThis, {
  /**
   * The milliseconds of one training by the named peer.
   * @param {string} name
   * @param {number[][]} points
   */
  async timePeer(name, points) {
    const began = performance.now();
    await PEERS[name](points);
    return performance.now() - began;
  },
});
