"""One folder a lesson, which exports LESSON. They are listed in reading order."""

SHIPPED = (
    "dimred_widget.lessons.pca",
    "dimred_widget.lessons.autoencoders",
    "dimred_widget.lessons.svd",
    "dimred_widget.lessons.variants",
    "dimred_widget.lessons.maps",
    "dimred_widget.lessons.lab",
)
