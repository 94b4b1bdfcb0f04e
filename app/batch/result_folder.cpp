#include "app/batch/result_folder.h"

#include <algorithm>

#include "app/batch/shared_file.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/file_name.h"

namespace bandscope {

std::string resultFolderOf(const std::string& cube) {
    return safeFileName(toText(toPath(cube).stem()));
}

void claimResultFolder(const std::filesystem::path& results, const std::string& cube,
                       std::span<const std::filesystem::path> files) {
    const std::filesystem::path claims = results / ".cubes";  // No cube's folder begins with a dot.
    makeFolder(results);
    makeFolder(claims);
    updateSharedFile(claims / toPath(resultFolderOf(cube) + ".txt"), [&](const std::string& earlier) {
        const std::filesystem::path owner = results / toPath(earlier);
        std::error_code absent;
        const auto isOwner = [&](const std::filesystem::path& file) { return equivalent(file, owner, absent); };
        if (is_regular_file(owner, absent) && std::ranges::none_of(files, isOwner)) {
            throw Error{"The results of {} would replace those of {}. Rename one, or give them separate folders.", cube,
                        toText(canonical(owner))};
        }
        // Relative, so that cubes and results can be copied together.
        return toText(std::filesystem::proximate(files.front(), results));
    });
}

void makeFolder(const std::filesystem::path& folder) {
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        throw Error{"The folder {} cannot be made: {}.", toText(folder), error.message()};
    }
}

}  // namespace bandscope
