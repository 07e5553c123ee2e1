"""Lists what PyInstaller cannot find by reading imports: modules loaded by name or by a kernel, and the fonts."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# Dask is large, so it is frozen only into a program that imports fastmaze.dask.
LEFT_OUT = ("fastmaze.dask", "fastmaze.cli", "fastmaze._viewer", "fastmaze._pyinstaller", "fastmaze.__main__")

hiddenimports = collect_submodules("fastmaze", lambda name: not name.startswith(LEFT_OUT))
datas = collect_data_files("reportlab", includes=["fonts/Vera.ttf", "fonts/VeraBd.ttf", "fonts/bitstream-vera-*"])
