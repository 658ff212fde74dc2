# The libraries that Burnish links. scripts/packages/build.txt names their Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(packaged REQUIRED IMPORTED_TARGET
    libcjson OpenEXR libjpeg libwebp libdeflate libisal libzstd)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)

set(BURNISH_LIBRARIES
    PkgConfig::packaged ${MESHOPTIMIZER_LIBRARY} ${DRACO_LIBRARY} Threads::Threads m)
