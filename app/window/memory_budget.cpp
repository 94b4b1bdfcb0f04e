#include "app/window/memory_budget.h"

#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QSettings>

#include "app/document/document.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

constexpr auto kBudgetKey = "memory/budget-gib";

double savedBudgetGib() {
    return QSettings{}.value(kBudgetKey).toDouble();
}

void askForBudget(Workbench& bench) {
    auto* dialog = new QInputDialog{&bench.mainWindow()};
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Memory budget"));
    dialog->setLabelText(
        QObject::tr("The most that Bandscope takes of the GPU's memory, and of the computer's.\n"
                    "A larger cube is read as it is needed."));
    dialog->setDoubleRange(0, 1e6);
    dialog->setDoubleDecimals(1);
    dialog->setDoubleValue(savedBudgetGib());
    auto* box = dialog->findChild<QDoubleSpinBox*>();
    box->setSuffix(" GiB");
    box->setToolTip(QObject::tr("0 leaves it to Bandscope."));
    box->setSpecialValueText(QObject::tr("Automatic: most of what is free"));
    QObject::connect(dialog, &QInputDialog::doubleValueSelected, [&bench](double gib) {
        QSettings{}.setValue(kBudgetKey, gib);
        bench.document().notify(QObject::tr("The new memory budget applies from the next start."));
    });
    dialog->open();
}

}  // namespace

WindowOptions withSavedBudget(WindowOptions options) {
    if (const double gib = savedBudgetGib(); gib > 0 && !options.device.memoryBytes) {
        options.device.memoryBytes = static_cast<std::size_t>(gib * 0x1p30);
    }
    return options;
}

void installMemoryBudget(Workbench& bench) {
    bench.addCommand({.id = "memory-budget",
                      .text = QObject::tr("&Memory budget…"),
                      .help = QObject::tr("Limit the memory that cubes and results may take."),
                      .menu = Menu::Edit,
                      .needsCube = false,
                      .run = [&bench] { askForBudget(bench); }});
}

}  // namespace bandscope
