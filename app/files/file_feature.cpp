#include "app/files/file_feature.h"

#include "app/document/document.h"
#include "app/files/information_panel.h"
#include "app/files/variable_dialog.h"
#include "app/window/workbench.h"
#include "core/base/text.h"

namespace bandscope {
namespace {

bool askWhichArray(Document& document, QWidget& window, Work work, const std::exception_ptr& failure) try {
    std::rethrow_exception(failure);
} catch (const AmbiguousCube& doubt) {
    auto* dialog = new VariableDialog{toPath(work.recipe.cube), doubt.candidates(), &window};
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, &document, [&document, dialog, work]() mutable {
        work.recipe.open.variable = dialog->chosen().variable;
        work.recipe.open.order = dialog->chosen().order;
        work.isUnsaved = work.isUnsaved || !work.projectFile.empty();
        document.open(work);
    });
    dialog->open();
    return true;
} catch (const std::exception&) {
    return false;
}

}  // namespace

void installFiles(Workbench& workbench) {
    Document& document = workbench.document();
    workbench.addSettingsPage(QObject::tr("Cube"), new InformationPanel{document});
    document.addRescuer(std::bind_front(&askWhichArray, std::ref(document), std::ref(workbench.mainWindow())));
}

}  // namespace bandscope
