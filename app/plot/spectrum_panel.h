#pragma once

#include <memory>

#include "app/plot/plot_panel.h"
#include "app/plot/spectrum_plot.h"

namespace bandscope {

/// The spectra, on which metrics are drawn and dragged.
class SpectrumPanel final : public PlotPanel {
    Q_OBJECT

public:
    explicit SpectrumPanel(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] SheetMaker sheetMaker() const override;
    [[nodiscard]] QSize sizeHint() const override { return {700, 240}; }

private:
    [[nodiscard]] Plot plotIn(const PlotColours& colours) const override;
    [[nodiscard]] Grip gripAt(const PlotFrame& frame, const Pointer& pointer) override;
    void ask() override;
    void showState() override;

    void addTools();
    [[nodiscard]] SpectrumLook look() const;
    [[nodiscard]] Grip keyGrip(std::size_t key);
    void editView(const QString& text, const std::function<void(ViewSettings&)>& change);

    std::shared_ptr<SpectrumReader> m_reader = std::make_shared<SpectrumReader>();  ///< Only the worker uses it.
    std::optional<SpectrumData> m_data;
    std::set<std::string> m_hidden;
    std::optional<Interval> m_amplitudesUnderCursor;  ///< They only grow, so that the plot settles.
    std::optional<Interval> m_amplitudesAsked;
    QAction* m_falling = nullptr;
    QAction* m_corrected = nullptr;
    QAction* m_derivative = nullptr;
    QAction* m_distribution = nullptr;
    QAction* m_badBands = nullptr;
    QAction* m_clear = nullptr;
};

}  // namespace bandscope
