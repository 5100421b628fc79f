"""Putting a network together for training, with any denoising and variational layers."""

import numpy as np

from .autoencoder import Autoencoder
from .checks import Array
from .denoising import Corruption
from .layers import Dense, FirstDense, Layer
from .network import Network, split, stack, starting_weights
from .options import Options
from .rng import CODE_NOISE_STREAM, INPUT_NOISE_STREAM, endless_gaussians
from .scaling import Scaling, common_scaling, no_scaling
from .variational import Sampling


def untrained_model(options: Options) -> Autoencoder:
    """An autoencoder of the sizes asked for, at its starting weights."""
    scaling = input_scaling(options)
    d = len(scaling.scale)
    encoder_sizes = (d, *options.hidden)
    sizes = (*encoder_sizes, options.k, *reversed(encoder_sizes))
    if options.start is None:
        theta = starting_weights(sizes, options.seed)
    else:
        theta = np.array(options.start, dtype=float)  # A copy, since training changes it in place
    if options.beta:  # The weights that give log σ² go at the end of θ.
        theta = np.concatenate([theta, np.zeros(options.k * (encoder_sizes[-1] + 1))])
    return Autoencoder(sizes, options.activation, scaling, theta)


def input_scaling(options: Options) -> Scaling:
    """How the rows are prepared for the network."""
    if options.scaling is not None:
        return options.scaling
    if options.centre:
        return common_scaling(options.X)
    return no_scaling(options.X.shape[1])


def training_network(model: Autoencoder, gradient: Array, options: Options) -> Network:
    """The model as a run with these options trains it. Its `backward` fills `gradient`."""
    n, seed = options.batch_size, options.seed
    return Network(training_layers(model, gradient, n, seed, options.corrupt, options.beta))


def training_layers(
    model: Autoencoder, gradient: Array, n: int, seed: int, corrupt: float, beta: float
) -> list[Layer]:
    """The model's layers for n rows, with those that only training uses."""
    W, dW, middle = model.layers, split(gradient, model.sizes), model.middle
    encoder = stack(W[:middle], dW[:middle], model.activation, n)
    decoder = stack(W[middle:], dW[middle:], model.activation, n)
    encoder[0] = FirstDense(W[0], dW[0], n)
    if beta:
        encoder[-1] = sampling_layer(model, gradient, n, seed, beta)
    if corrupt:
        encoder.insert(0, corruption_layer(model, n, seed, corrupt))
    return encoder + decoder


def sampling_layer(model: Autoencoder, gradient: Array, n: int, seed: int, beta: float) -> Sampling:
    """The layer that draws a variational network's codes, in place of the encoder's last."""
    last = model.middle - 1
    W_mean, dW_mean = model.layers[last], split(gradient, model.sizes)[last]
    W_spread = model.theta[-W_mean.size :].reshape(W_mean.shape)
    dW_spread = gradient[-W_mean.size :].reshape(W_mean.shape)
    scaled_beta = beta / float(np.mean(model.scaling.scale**2))
    noise = endless_gaussians(CODE_NOISE_STREAM * int(seed), (len(W_mean), n))
    return Sampling(Dense(W_mean, dW_mean, n), Dense(W_spread, dW_spread, n), scaled_beta, noise)


def corruption_layer(model: Autoencoder, n: int, seed: int, corrupt: float) -> Corruption:
    """The layer that adds noise to a denoising network's input."""
    scaled_sigma = corrupt / model.scaling.scale[:, None]
    noise = endless_gaussians(INPUT_NOISE_STREAM * int(seed), (model.sizes[0], n))
    return Corruption(scaled_sigma, noise)
