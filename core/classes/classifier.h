#pragma once

#include <string>
#include <vector>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// All that training learns about one class.
struct ClassStatistics {
    std::string name;
    int number = 1;      ///< Its value in the class map.
    std::string source;  ///< The layer that marked it, by which a frozen model can be trained again.
    int pixels = 1;
    std::vector<double> mean;
    std::vector<double> covariance;  ///< Divided by `pixels`; the lower triangle, row by row.

    [[nodiscard]] double covarianceAt(int row, int column) const { return covariance[(row * (row + 1) / 2) + column]; }
    [[nodiscard]] const std::string& title() const { return name; }
    Fields fields();
    bool operator==(const ClassStatistics&) const = default;
};

enum class Priors { Equal, Marked };

/// Gives each pixel the class under whose Gaussian distribution its features are likeliest.
struct Classifier {
    static constexpr Option kType{"classes", "Trained classes",
                                  "Learn classes from marked pixels, and paint the whole image."};
    static constexpr Content kContent = Content::Labels;

    std::vector<std::string> training;  ///< A mask for each class, or one class map.
    std::vector<std::string> features;  ///< The plain name of a layer with several maps means all of them.
    int testSquares = 1;
    Priors priors = Priors::Equal;
    double regularisation = 0;
    std::vector<ClassStatistics> model;  ///< If it is not empty, it takes the place of training.

    [[nodiscard]] bool isFrozen() const { return !model.empty(); }

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const Classifier&) const = default;
};

struct Recipe;

/// The layer with what it has learnt from this cube in place of its training layers, so that it paints any cube the
/// same way. Throws Error if it is no classifier, fails, or has a feature that is fitted anew to each cube.
[[nodiscard]] Classifier frozenClassifier(Engine& engine, const std::string& layer);

/// A frozen classifier that trains again, on those of its former layers that the recipe still has.
[[nodiscard]] Classifier thawedClassifier(Classifier frozen, const Recipe& recipe);

}  // namespace bandscope
