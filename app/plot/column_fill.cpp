#include "app/plot/column_fill.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace bandscope {
namespace {

constexpr int kSlicesPerPixel = 4;
constexpr float kAbsent = 1e9F;
constexpr unsigned kWholeWeight = 256;

using Slices = std::array<float, kSlicesPerPixel>;

/// All four channels times weight / 256, two at a time.
QRgb weighted(QRgb colour, unsigned weight) {
    constexpr QRgb kEveryOther = 0x00ff00ff;
    constexpr QRgb kHalves = 0x00800080;
    return (((((colour & kEveryOther) * weight) + kHalves) >> 8U) & kEveryOther) |
           (((((colour >> 8U) & kEveryOther) * weight) + kHalves) & ~kEveryOther);
}

QRgb laidOver(QRgb colour, QRgb under) {
    const auto alpha = static_cast<unsigned>(qAlpha(colour));
    return colour + weighted(under, kWholeWeight - alpha - (alpha >> 7U));
}

unsigned weightInRow(const Slices& tops, const Slices& bottoms, float row) {
    Slices covered{};
    for (int slice = 0; slice < kSlicesPerPixel; ++slice) {
        const float length =
            (bottoms[slice] < row + 1 ? bottoms[slice] : row + 1) - (tops[slice] > row ? tops[slice] : row);
        covered[slice] = length > 0 ? length : 0;
    }
    return static_cast<int>(((covered[0] + covered[2]) + (covered[1] + covered[3])) *
                            (1.0F * kWholeWeight / kSlicesPerPixel));
}

}  // namespace

bool ColumnFill::canPaintOn(const QImage& image) {
    return image.format() == QImage::Format_RGB32 || image.format() == QImage::Format_ARGB32_Premultiplied;
}

ColumnFill::ColumnFill(const QRect& clip)
    : m_clip(clip),
      m_tops(static_cast<std::size_t>(clip.width()) * kSlicesPerPixel, kAbsent),
      m_bottoms(m_tops.size(), -kAbsent) {}

void ColumnFill::takeIn(const QPolygonF& line) {
    const auto inSlices = [&](QPointF point) {
        return QPointF{(point.x() - m_clip.left()) * kSlicesPerPixel, point.y()};
    };
    for (qsizetype i = 1; i < line.size(); ++i) {
        const bool rises = line[i - 1].x() <= line[i].x();
        takeIn(inSlices(line[rises ? i - 1 : i]), inSlices(line[rises ? i : i - 1]));
    }
}

void ColumnFill::takeIn(QPointF left, QPointF right) {
    const auto count = static_cast<double>(m_tops.size());
    const bool isInSight = right.x() >= 0 && left.x() < count;
    if (!isInSight) {
        return;
    }
    const auto first = static_cast<int>(std::max(left.x(), 0.0));
    const auto last = static_cast<int>(std::min(right.x(), count - 1));
    const auto takeInSlice = [&](int slice, double from, double to) {
        m_tops[slice] = std::min(m_tops[slice], static_cast<float>(std::min(from, to)));
        m_bottoms[slice] = std::max(m_bottoms[slice], static_cast<float>(std::max(from, to)));
    };
    const double slope = (right.y() - left.y()) / (right.x() - left.x());
    const auto heightAt = [&](double x) { return left.y() + ((x - left.x()) * slope); };
    double from = left.x() < 0 ? heightAt(0) : left.y();
    for (int slice = first; slice < last; ++slice) {
        const double to = heightAt(slice + 1);
        takeInSlice(slice, std::exchange(from, to), to);
    }
    takeInSlice(last, from, right.x() > count ? heightAt(count) : right.y());
}

void ColumnFill::thicken(double radius) {
    const auto reach = static_cast<int>(radius * kSlicesPerPixel);
    std::vector<float> heights;
    for (int shift = -reach; shift <= reach; ++shift) {
        const double across = static_cast<double>(shift) / kSlicesPerPixel;
        heights.push_back(static_cast<float>(std::sqrt(std::max((radius * radius) - (across * across), 0.0))));
    }
    std::vector<float> padded(m_tops.size() + heights.size());
    // `outwards` is -1 for the tops and 1 for the bottoms.
    const auto push = [&](std::vector<float>& edge, float outwards) {
        std::ranges::fill(padded, -outwards * kAbsent);
        std::ranges::copy(edge, padded.begin() + reach);
        for (std::size_t first = 0; first < edge.size(); first += kSlicesPerPixel) {
            Slices farthest{};
            farthest.fill(-kAbsent);
            for (std::size_t shift = 0; shift < heights.size(); ++shift) {
                for (int slice = 0; slice < kSlicesPerPixel; ++slice) {
                    const float reached = (outwards * padded[first + shift + slice]) + heights[shift];
                    farthest[slice] = farthest[slice] > reached ? farthest[slice] : reached;
                }
            }
            std::ranges::transform(farthest, &edge[first], [&](float y) { return outwards * y; });
        }
    };
    push(m_tops, -1);
    push(m_bottoms, 1);
}

void ColumnFill::paint(QImage& image, const std::function<QRgb(int)>& colourAt) const {
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const std::ptrdiff_t pitch = image.bytesPerLine() / std::ptrdiff_t{sizeof(QRgb)};
    const auto rowAt = [low = static_cast<float>(m_clip.top()), high = static_cast<float>(m_clip.bottom() + 1)](
                           float y) { return static_cast<int>(std::clamp(y, low, high)); };
    for (int column = 0; column < m_clip.width(); ++column) {
        Slices tops{};
        Slices bottoms{};
        std::copy_n(m_tops.begin() + (std::ptrdiff_t{column} * kSlicesPerPixel), kSlicesPerPixel, tops.begin());
        std::copy_n(m_bottoms.begin() + (std::ptrdiff_t{column} * kSlicesPerPixel), kSlicesPerPixel, bottoms.begin());
        const int end = rowAt(std::ranges::max(bottoms) + 1);
        int row = rowAt(std::ranges::min(tops));
        if (row >= end) {
            continue;
        }
        const int firstWhole = rowAt(std::ranges::max(tops) + 1);
        const int endOfWhole = rowAt(std::ranges::min(bottoms));
        const QRgb colour = colourAt(m_clip.left() + column);
        QRgb* pixel = pixels + (row * pitch) + m_clip.left() + column;
        for (; row < end; ++row, pixel += pitch) {
            const bool whole = row >= firstWhole && row < endOfWhole;
            *pixel = laidOver(whole ? colour : weighted(colour, weightInRow(tops, bottoms, static_cast<float>(row))),
                              *pixel);
        }
    }
}

}  // namespace bandscope
