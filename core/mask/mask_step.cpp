#include "core/mask/mask_step.h"

#include <algorithm>
#include <array>

namespace bandscope {
namespace {

constexpr std::array<Option, 19> kMaskOps{{
    {"erode", "Erode", "Shrink the mask at every edge."},
    {"dilate", "Dilate", "Grow the mask at every edge."},
    {"open", "Open", "Remove specks and threads that are smaller than the element."},
    {"close", "Close", "Close gaps that are smaller than the element."},
    {"median", "Median", "Smooth the outline: each pixel goes with most of its neighbours."},
    {"fill-holes", "Fill holes", "Switch on whatever the mask encloses."},
    {"drop-by-size", "Drop objects by size", "Keep only the objects whose number of pixels lies in a range."},
    {"drop-on-border", "Drop objects on the border", "Remove the objects that the image's border cuts."},
    {"thin", "Thin", "Peel objects without breaking them."},
    {"prune", "Prune", "Shorten the free ends of a skeleton."},
    {"skeleton", "Skeleton", "Thin each object to its centre line."},
    {"hit-or-miss", "Hit or miss", "Keep the pixels whose neighbours show a pattern."},
    {"remove-matches", "Remove matches", "Remove the pixels whose neighbours show a pattern."},
    {"match", "Match with a threshold", "Keep the pixels whose neighbours nearly show a pattern."},
    {"and", "And", "Keep what is in another mask too."},
    {"or", "Or", "Add the pixels of another mask."},
    {"subtract", "Subtract", "Remove the pixels of another mask."},
    {"xor", "Xor", "Keep what is in just one of this mask and another."},
    {"not", "Not", "Swap on and off."},
}};

constexpr std::array<Option, 3> kElementShapes{{{"square", "Square"}, {"cross", "Cross"}, {"disc", "Disc"}}};

using SweepOptions = std::array<Option, kSweepElements + 1>;
constexpr SweepOptions kThinningElements{{{"all", "All eight in turn"},
                                          {"t1", "T1"},
                                          {"t2", "T2"},
                                          {"t3", "T3"},
                                          {"t4", "T4"},
                                          {"t5", "T5"},
                                          {"t6", "T6"},
                                          {"t7", "T7"},
                                          {"t8", "T8"}}};
constexpr SweepOptions kPruningElements{{{"all", "All eight in turn"},
                                         {"p1", "P1"},
                                         {"p2", "P2"},
                                         {"p3", "P3"},
                                         {"p4", "P4"},
                                         {"p5", "P5"},
                                         {"p6", "P6"},
                                         {"p7", "P7"},
                                         {"p8", "P8"}}};

}  // namespace

std::span<const Option> maskOps() {
    return kMaskOps;
}

Element MaskStep::element() const {
    return rows.empty() ? Element{shape, size} : Element{rows};
}

std::string MaskStep::title() const {
    return std::string{kMaskOps.at(static_cast<std::size_t>(op)).label};
}

bool MaskStep::countsPixels() const {
    return op < MaskOp::And && op != MaskOp::FillHoles && op != MaskOp::DropOnBorder;
}

Fields MaskStep::fields() {
    using enum MaskOp;
    const auto isOneOf = [this](std::initializer_list<MaskOp> ops) { return std::ranges::count(ops, op) > 0; };
    const bool repeats = isOneOf({Erode, Dilate, Median, Thin, Prune, HitOrMiss, RemoveMatches, Match});

    Fields all{{"enabled", "Enabled", "Switch the step off to see the mask without it.", slot::Flag{&enabled}}};
    if (isOneOf({Erode, Dilate, Open, Close, Median, HitOrMiss, RemoveMatches, Match})) {
        all.push_back({"element", "Element", "The neighbours that decide each pixel.",
                       slot::Element{slot::choice(shape, kElementShapes), &rows}});
        all.push_back({"size", "Size", "The element's width and height in pixels.",
                       slot::Integer{&size, 1, kLargestElement, true}, rows.empty()});
    }
    if (op == Match) {
        all.push_back({"threshold", "Threshold", "A pixel is on if at least this many cells agree with the mask.",
                       slot::Integer{&threshold, 1, kLargestElement * kLargestElement}});
    }
    if (isOneOf({Thin, Prune})) {
        all.push_back({"element", "Element", "A sweep of all eight elements, or just one of them.",
                       slot::choice(sweepElement, op == Thin ? kThinningElements : kPruningElements)});
    }
    if (op == DropBySize) {
        all.push_back({"keep", "Keep pixels", "Objects stay if their number of pixels lies in this range.",
                       slot::Range{&pixels}});
    }
    if (isOneOf({DropBySize, DropOnBorder})) {
        all.push_back({"diagonals-connect", "Diagonals connect", "Pixels that touch at a corner are one object.",
                       slot::Flag{&diagonalsConnect}});
    }
    if (isOneOf({And, Or, Subtract, Xor})) {
        all.push_back({"with", "With", "The other mask.", slot::Input{&other, Content::Mask}, true, true});
    }
    all.push_back({"times", "Times", "How often the step is repeated.", slot::Integer{&times, 1, kMostRepeats},
                   repeats || times > 1});
    return all;
}

}  // namespace bandscope
