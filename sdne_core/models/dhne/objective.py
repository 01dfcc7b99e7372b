"""DHNE's layers, losses and gradients, at a cost linear in the non-zeros of A."""

from itertools import pairwise, permutations

import numpy as np
import scipy.sparse as sp
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from sdne_core.graph import Hypergraph
from sdne_core.models.decoding import OutputLayer, error_at_links
from sdne_core.models.dense import biased_tanh
from sdne_core.models.sparse import SparseMatrix

JOINT_WIDTH = 192
Tensors = dict[str, torch.Tensor]


class Objective:
    """Holds the weights of the k autoencoders and of the tuple-wise similarity.

    A node never neighbours its own type, so type t's autoencoder needs one weight row, or *slot*,
    for each node of the other types. All k lie end to end in `encoder` and `decoder`, and one
    sparse product runs them all.
    """

    def __init__(
        self, hypergraph: Hypergraph, dimension: int, linear: bool, device: torch.device
    ) -> None:
        self._offsets, self._linear, self._device = hypergraph.offsets, linear, device
        n, k = hypergraph.n_nodes, len(hypergraph.types)
        self._types = np.repeat(np.arange(k), np.diff(self._offsets))
        adjacency = hypergraph.adjacency.sorted_indices()
        self._pair_keys = np.repeat(np.arange(n), np.diff(adjacency.indptr)) * n + adjacency.indices
        slotted = self._slotted(adjacency, self._types)
        self._links = SparseMatrix(slotted, device)
        peaks = slotted.max(axis=0).toarray().ravel()
        self._targets = self._tensor(slotted.data / peaks[slotted.indices])

        slots = slotted.shape[1]
        shapes = {
            "encoder": (slots, dimension),
            "encoder_bias": (k, dimension),
            "decoder": (slots, dimension),
            "decoder_bias": (slots,),
            "joint": (k, dimension, JOINT_WIDTH),
            "joint_bias": (JOINT_WIDTH,),
            "output": (JOINT_WIDTH,),
            "output_bias": (1,),
        }
        self.weights = {name: torch.zeros(shape, device=device) for name, shape in shapes.items()}
        self._inputs = _inputs(self._links, self._links.values)

    def entries(self, hyperedges: np.ndarray) -> np.ndarray:
        """(m, k·(k − 1)): which non-zeros of A each hyperedge counts towards."""
        first, second = np.transpose(list(permutations(range(hyperedges.shape[1]), 2)))
        keys = hyperedges[:, first] * len(self._types) + hyperedges[:, second]
        return np.searchsorted(self._pair_keys, keys)

    def embed(self) -> torch.Tensor:
        """X, for every node."""
        return self._encode(self._inputs)

    def embed_new(self, links: sp.csr_matrix, types: np.ndarray) -> torch.Tensor:
        """X, for nodes of these types with these rows of A."""
        matrix = SparseMatrix(self._slotted(links, types), self._device)
        summed = matrix.times(self.weights["encoder"], _inputs(matrix, matrix.values))
        return biased_tanh(summed, self.weights["encoder_bias"][self._tensor(types)])

    def logits(self, vectors: torch.Tensor) -> torch.Tensor:
        """The similarity before its sigmoid, from the (m, k, d) vectors of m tuples."""
        joint = self.weights["joint"].flatten(0, 1)
        return self._output(torch.addmm(self.weights["joint_bias"], vectors.flatten(1), joint))

    def evaluate(
        self, tuples: np.ndarray, n_true: int, hidden: np.ndarray, alpha: float | None
    ) -> tuple[dict[str, float], Tensors]:
        """L1 and L2, and the gradients of L1 + α·L2. With α None, L2 is left out.

        The first `n_true` of `tuples` are true. The input lacks one count at each `hidden` entry.
        """
        counts = self._links.values
        missing = self._tensor(hidden.ravel())
        inputs = _inputs(
            self._links, counts.index_add(0, missing, counts.new_full(missing.shape, -1))
        )
        embedding = self._encode(inputs)
        losses: dict[str, float] = {}
        gradients: Tensors = {}
        if alpha is None:
            slope = torch.zeros_like(embedding)
        else:
            losses["L2"], slope = self._reconstruct(embedding, alpha, gradients)
        first = self._discriminate(embedding, tuples, n_true, slope, gradients)

        slope.addcmul_(slope, embedding.square_(), value=-1)
        gradients["encoder"] = self._links.transposed_times(slope, inputs)
        sums = [slope[start:end].sum(0) for start, end in pairwise(self._offsets)]
        gradients["encoder_bias"] = torch.stack(sums)
        return {"L1": first, **losses}, gradients

    def _encode(self, inputs: torch.Tensor) -> torch.Tensor:
        summed = self._links.times(self.weights["encoder"], inputs)
        spans = pairwise(self._offsets)
        for (start, end), bias in zip(spans, self.weights["encoder_bias"], strict=True):
            biased_tanh(summed[start:end], bias)
        return summed

    def _output(self, joint: torch.Tensor) -> torch.Tensor:
        """Logits from the joint layer's sums, which are activated in place."""
        activated = joint if self._linear else joint.relu_()
        return activated @ self.weights["output"] + self.weights["output_bias"]

    def _reconstruct(
        self, embedding: torch.Tensor, alpha: float, gradients: Tensors
    ) -> tuple[float, torch.Tensor]:
        """L2 and the slope of α·L2 in X. Adds the decoder's gradients."""
        layer = OutputLayer(embedding, self.weights["decoder"], self.weights["decoder_bias"])
        count = len(self._targets)
        output = error_at_links(self._links, self._targets, layer, alpha / count)
        gradients["decoder"], gradients["decoder_bias"] = output.weights, output.biases
        return float(output.loss) / count, output.hidden

    def _discriminate(
        self,
        embedding: torch.Tensor,
        tuples: np.ndarray,
        n_true: int,
        embedding_slope: torch.Tensor,
        gradients: Tensors,
    ) -> float:
        """L1. Adds its slope in X to `embedding_slope`, and the similarity's gradients."""
        # Tuples share nodes, so each node goes through its type's part of the joint layer once.
        m, k = tuples.shape
        used = np.bincount(tuples.ravel(), minlength=len(embedding)) > 0
        places = np.concatenate([[0], np.cumsum(used)])
        sizes = np.diff(places[self._offsets]).tolist()
        pattern = (np.ones(m * k, np.float32), places[tuples].ravel(), np.arange(0, m * k + 1, k))
        members = SparseMatrix(sp.csr_matrix(pattern), self._device)
        rows = self._tensor(np.flatnonzero(used))
        vectors = embedding.index_select(0, rows).split(sizes)

        joint, output = self.weights["joint"], self.weights["output"]
        shares = embedding.new_empty(len(rows), JOINT_WIDTH)
        for vector, part, share in zip(vectors, joint, shares.split(sizes), strict=True):
            torch.mm(vector, part, out=share)
        shares[: sizes[0]] += self.weights["joint_bias"]
        layer = members.times(shares)
        logits = self._output(layer)
        truth = torch.zeros_like(logits)
        truth[:n_true] = 1

        slope = (logits.sigmoid() - truth) / m
        gradients["output"], gradients["output_bias"] = slope @ layer, slope.sum(0, keepdim=True)
        active = layer.fill_(1) if self._linear else layer.sign_()
        # `output` scales every row alike, so it is applied to the small results.
        slopes = members.transposed_times(active, slope.repeat_interleave(k)).split(sizes)
        gradients["joint_bias"] = slopes[0].sum(0) * output
        products = [vector.T @ part for vector, part in zip(vectors, slopes, strict=True)]
        gradients["joint"] = torch.stack(products) * output
        back = [part @ weight.T for part, weight in zip(slopes, joint * output, strict=True)]
        embedding_slope.index_add_(0, rows, torch.cat(back))
        return float(binary_cross_entropy_with_logits(logits, truth))

    def _slotted(self, links: sp.csr_matrix, types: np.ndarray) -> sp.csr_matrix:
        """Rows of A, with each column moved to its slot in the row's own autoencoder."""
        n, k = len(self._types), len(self._offsets) - 1
        own = np.repeat(types, np.diff(links.indptr))
        passed = self._offsets[own + (self._types[links.indices] > own)]
        slots = own * n + links.indices - passed
        return sp.csr_matrix((links.data, slots, links.indptr), shape=(len(types), (k - 1) * n))

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.as_tensor(array, device=self._device)


def _inputs(links: SparseMatrix, counts: torch.Tensor) -> torch.Tensor:
    """log(1 + A), with each row scaled to sum to 1."""
    values = counts.log1p()
    totals = links.row_sums(values).clamp_(min=1e-12)
    return values.div_(totals.repeat_interleave(links.offsets.diff(), output_size=len(values)))
