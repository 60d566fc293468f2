from kb_builder.workspace.folder import Folder


class Curating(Folder):
    pass
