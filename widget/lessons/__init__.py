"""One folder a lesson, which exports LESSON. The first listed travels with the runtime's core."""

SHIPPED = (
    "dimred_widget.lessons.autoencoders",
    "dimred_widget.lessons.svd",
)
