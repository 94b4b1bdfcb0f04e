#include "core/base/text.h"
#include "core/export/cube_export.h"
#include "core/export/values.h"
#include "tests/bench/action.h"

namespace bandscope::bench {
namespace {

/// The answer is in "file".
std::vector<float> noAnswer() {
    return {};
}

Trial exportMap(const Request& request) {
    request.useVariant(0);
    return {.run =
                [&request, result = request.engine->result("m")](int /*variant*/) {
                    exportValues(request.executor, *result, request.engine->cube().shape(),
                                 toPath(request.text("file")));
                },
            .answer = noAnswer};
}

Trial exportWholeCube(const Request& request) {
    return {.run = [&request](int /*variant*/) { exportCube(request.engine->cube(), toPath(request.text("file"))); },
            .answer = noAnswer};
}

const bool kExportActionsAdded = addAction("export map", exportMap) && addAction("export cube", exportWholeCube);

}  // namespace
}  // namespace bandscope::bench
