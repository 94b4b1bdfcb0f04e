#include "core/components/linear_algebra.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <functional>
#include <random>

namespace bandscope {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Eigen's matrices go column by column, so it sees the transpose, with the cells that matter in the upper triangle.
Eigen::Map<const MatrixXd> transposeOf(const Matrix& matrix) {
    return {matrix.cells.data(), matrix.size, matrix.size};
}

VectorXd whiten(const Matrix& whitening, const VectorXd& values) {
    return transposeOf(whitening).transpose().triangularView<Eigen::Lower>() * values;
}

/// The weights on the original values that do what `weights` does on whitened ones.
VectorXd unwhitenWeights(const Matrix& whitening, const VectorXd& weights) {
    return transposeOf(whitening).triangularView<Eigen::Upper>() * weights;
}

/// The same on every platform, which the standard's distributions are not.
VectorXd randomVector(int size, std::mt19937& random) {
    VectorXd vector(size);
    std::ranges::generate(vector, [&] { return (static_cast<double>(random()) * 0x1p-32) - 0.5; });
    return vector;
}

/// Lanczos's iteration. A few eigenvectors of 500 bands take it a twentieth of the time of a full decomposition, which
/// would last longer than a GPU's whole fit.
class Lanczos {
public:
    using Product = std::function<VectorXd(const VectorXd&)>;

    Lanczos(int size, Product multiply)
        : m_multiply(std::move(multiply)), m_basis(size, 0), m_next(randomVector(size, m_random).normalized()) {}

    void extendTo(Eigen::Index steps, const Progress& progress) {
        const Eigen::Index done = m_basis.cols();
        m_basis.conservativeResize(Eigen::NoChange, steps);
        m_diagonal.conservativeResize(steps);
        m_beside.conservativeResize(steps);
        for (Eigen::Index step = done; step < steps; ++step) {
            progress.report("Finding components", static_cast<double>(step) / static_cast<double>(m_basis.rows()));
            advance(step);
        }
        // Eigen's test for a negligible cell expects a matrix of about unit size.
        const double scale = m_scale > 0 ? m_scale : 1;
        m_solver.computeFromTridiagonal(m_diagonal / scale, m_beside.head(steps - 1) / scale);
    }

    /// Ranks count from 0, for the greatest eigenvalue.
    [[nodiscard]] double valueOf(int rank) const { return m_solver.eigenvalues()[columnOf(rank)] * m_scale; }
    [[nodiscard]] VectorXd vectorOf(int rank) const { return m_basis * m_solver.eigenvectors().col(columnOf(rank)); }

    [[nodiscard]] bool hasSettled(int count) const {
        const Eigen::Index last = m_basis.cols() - 1;
        for (int rank = 0; rank < count; ++rank) {
            const double residual = std::abs(m_beside[last] * m_solver.eigenvectors()(last, columnOf(rank)));
            if (residual > std::max(kTolerance * valueOf(rank), kNegligible * m_scale)) {
                return false;
            }
        }
        return true;
    }

private:
    static constexpr double kTolerance = 1e-9;
    static constexpr double kNegligible = 1e-14;

    [[nodiscard]] Eigen::Index columnOf(int rank) const { return m_basis.cols() - 1 - rank; }

    void advance(Eigen::Index step) {
        m_basis.col(step) = m_next;
        m_next = m_multiply(m_next);
        m_diagonal[step] = m_basis.col(step).dot(m_next);
        m_scale = std::max(m_scale, m_next.norm());
        // All but rounding errors of the overlap lies with the last two vectors.
        orthogonalise(std::max<Eigen::Index>(step - 1, 0), step + 1);
        const double roughly = m_next.norm();
        orthogonalise(0, step + 1);
        if (m_next.norm() < roughly / 2) {  // What is left is so small that this pass's own errors matter.
            orthogonalise(0, step + 1);
        }
        m_beside[step] = m_next.norm();
        if (m_beside[step] <= kNegligible * m_scale) {
            // The basis spans an invariant subspace. Any further copy of a repeated eigenvalue lies outside it.
            m_beside[step] = 0;
            m_next = randomVector(static_cast<int>(m_basis.rows()), m_random);
            orthogonalise(0, step + 1);
            orthogonalise(0, step + 1);
        }
        m_next.normalize();
    }

    void orthogonalise(Eigen::Index first, Eigen::Index end) {
        const VectorXd overlaps = m_basis.middleCols(first, end - first).transpose() * m_next;
        m_next.noalias() -= m_basis.middleCols(first, end - first) * overlaps;
    }

    Product m_multiply;
    std::mt19937 m_random;
    MatrixXd m_basis;
    VectorXd m_next;
    VectorXd m_diagonal;
    VectorXd m_beside;
    double m_scale = 0;
    Eigen::SelfAdjointEigenSolver<MatrixXd> m_solver;
};

/// By power iteration on the inverse, which an eigenvalue near zero dominates at once.
double leastCorrelationEigenvalue(const Matrix& covariance, const Matrix& whitening) {
    const VectorXd deviations = transposeOf(covariance).diagonal().cwiseSqrt();
    std::mt19937 random;
    VectorXd vector = randomVector(covariance.size, random);
    for (int step = 0; step < 8; ++step) {
        const VectorXd scaled = vector.normalized().cwiseProduct(deviations);
        vector = unwhitenWeights(whitening, whiten(whitening, scaled)).cwiseProduct(deviations);
    }
    return 1 / vector.norm();
}

}  // namespace

std::optional<Matrix> whiteningOf(const Matrix& covariance, double leastEigenvalue) {
    const Eigen::LLT<MatrixXd> cholesky{transposeOf(covariance).transpose()};
    if (cholesky.info() != Eigen::Success) {
        return std::nullopt;
    }
    Matrix whitening = Matrix::zeros(covariance.size);
    Eigen::Map<MatrixXd> transposed{whitening.cells.data(), whitening.size, whitening.size};
    transposed.setIdentity();
    // A column of the inverse ends at the diagonal, which spares two thirds of the work.
    constexpr int kColumnsAtOnce = 32;
    for (int first = 0; first < whitening.size; first += kColumnsAtOnce) {
        const int end = std::min(first + kColumnsAtOnce, whitening.size);
        cholesky.matrixLLT().topLeftCorner(end, end).transpose().triangularView<Eigen::Upper>().solveInPlace(
            transposed.block(0, first, end, end - first));
    }
    const bool sound = leastCorrelationEigenvalue(covariance, whitening) >= leastEigenvalue;
    return sound ? std::optional{std::move(whitening)} : std::nullopt;
}

std::vector<Component> leadingComponents(const Matrix& covariance, const Matrix* whitening, int count,
                                         const Progress& progress) {
    const auto weightsOf = [&](const VectorXd& vector) {
        return whitening != nullptr ? unwhitenWeights(*whitening, vector) : vector;
    };
    Lanczos lanczos{covariance.size, [&](const VectorXd& vector) {
                        const VectorXd product =
                            transposeOf(covariance).selfadjointView<Eigen::Upper>() * weightsOf(vector);
                        return whitening != nullptr ? whiten(*whitening, product) : product;
                    }};
    for (int steps = (2 * count) + 20;; steps += steps / 3) {
        lanczos.extendTo(std::min(steps, covariance.size), progress);
        if (steps >= covariance.size || lanczos.hasSettled(count)) {
            break;
        }
    }
    std::vector<Component> found;
    for (int rank = 0; rank < count; ++rank) {
        VectorXd weights = weightsOf(lanczos.vectorOf(rank));
        weights *= weights.maxCoeff() >= -weights.minCoeff() ? 1 : -1;
        found.push_back(
            {.variance = std::max(lanczos.valueOf(rank), 0.0), .weights = {weights.begin(), weights.end()}});
    }
    return found;
}

}  // namespace bandscope
